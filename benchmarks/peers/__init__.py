"""The peers. They run in an environment of their own, from requirements.txt."""
