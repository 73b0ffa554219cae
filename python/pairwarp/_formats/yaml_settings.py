"""Reads a YAML file of `NAME: value` lines."""

from .source import HEAD, InputError, open_source


def load_settings(path: str) -> dict[str, str]:
    """Each value as it is spelled, so 0x00000001 keeps its length. Lists and maps are left out."""
    import yaml

    with open_source(path) as source:
        if len(source.head) == HEAD:
            raise InputError(f"this is too long for a file of settings: {HEAD:,} bytes or more")
        try:
            root = yaml.compose(source.preview(), yaml.BaseLoader)
        # PyYAML lets the last two escape for a character past Unicode's.
        except (yaml.YAMLError, RecursionError, OverflowError, ValueError) as error:
            raise InputError(f"broken YAML: {' '.join(str(error).split())}") from None
        if not isinstance(root, yaml.MappingNode):
            raise InputError("this is not YAML with lines of the form NAME: value")
        settings: dict[str, str] = {}
        for name, value in root.value:
            is_plain = isinstance(name.value, str) and isinstance(value.value, str)
            if is_plain and settings.setdefault(name.value, value.value) != value.value:
                raise InputError(f"{name.value[:40]!r} is there twice, with different values")
        return settings
