"""Categories and combinatory rules, and the CCGbank-style derivation of a parsed sentence."""
