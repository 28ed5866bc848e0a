"""From sentences to logical forms, and from forms to ranked sentences."""
