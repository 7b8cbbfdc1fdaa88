"""Runs checks in shards, in other processes or on a cluster, and keeps the finished ones."""
