"""Parquet and Arrow tables, for src/bindings/parquet_reader.cpp. It alone needs pyarrow."""
