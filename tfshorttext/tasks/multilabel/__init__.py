"""Any number of labels for each text, from the same models as classification."""
