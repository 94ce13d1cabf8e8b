// No kernel is asked for by name, so that list of tokens is a null pointer.
