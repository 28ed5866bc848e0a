"""The rules of English: from a form to nested phrases whose slots are ordered as far as grammar orders them."""
