"""Combinatory Categorial Grammar: parsing and realization with grammars in OpenCCG's XML format."""
