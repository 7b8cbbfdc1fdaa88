"""A game with parameters, solved by cases."""
