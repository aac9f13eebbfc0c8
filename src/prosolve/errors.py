"""The exceptions that prosolve raises. Outcomes such as "infeasible" are results, not errors."""


class ProsolveError(Exception):
    """Something that the user can put right. The message is one line and names the cause."""


class InputError(ProsolveError, ValueError):
    """A text, file or model folder that cannot be used."""
