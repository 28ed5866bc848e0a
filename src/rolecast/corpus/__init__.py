"""Corpora: Parquet shards of full analyses."""
