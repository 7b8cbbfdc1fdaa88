"""Checks the theorems of finite games."""
