"""What `audit`, `suggest` and explanations share across tasks."""
