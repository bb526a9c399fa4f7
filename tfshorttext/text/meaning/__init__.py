"""What two texts differ in: a negation, an opposite, a number, their roles or a word."""
