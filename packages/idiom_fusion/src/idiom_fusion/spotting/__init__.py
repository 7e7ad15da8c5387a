"""Finding idioms: inventory → patterns → index → candidates → checks → matches."""
