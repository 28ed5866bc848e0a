"""From derivations to a grammar in OpenCCG's XML, with logical forms for their sentences."""
