"""A reader's features and properties, each known by its full URI and by its bare name."""

from typing import Any
from xml.sax import SAXNotRecognizedException, SAXNotSupportedException

from chowder.tagsoup import Schema, resolve_schema
from chowder.tagsoup._schema import FEATURES

_SAX = "http://xml.org/sax/"
_TAGSOUP = "http://www.ccil.org/~cowan/tagsoup/"

_STANDARD_FEATURES = {
    "namespaces": True,
    "namespace-prefixes": False,
    "string-interning": True,
    "validation": False,
    "external-general-entities": False,
    "external-parameter-entities": False,
    # Java's, which TagSoup accepts and ignores.
    "resolve-dtd-uris": True,
    "is-standalone": False,
    "lexical-handler/parameter-entities": False,
    "use-attributes2": False,
    "use-locator2": False,
    "use-entity-resolver2": False,
    "xmlns-uris": False,
    "xml-1.1": False,
}
_ALWAYS_OFF = ("validation", "external-general-entities", "external-parameter-entities")
_SCHEMA_FEATURES = {field.replace("_", "-"): field for field in FEATURES}
_FEATURE_BASES = {
    **dict.fromkeys(_STANDARD_FEATURES, f"{_SAX}features/"),
    **dict.fromkeys(_SCHEMA_FEATURES, f"{_TAGSOUP}features/"),
}
_PROPERTY_BASES = {
    "lexical-handler": f"{_SAX}properties/",
    **dict.fromkeys(("scanner", "schema", "auto-detector"), f"{_TAGSOUP}properties/"),
}


def feature_name(name: str) -> str:
    return _bare(name, _FEATURE_BASES, "feature")


def property_name(name: str) -> str:
    return _bare(name, _PROPERTY_BASES, "property")


def _bare(name: str, bases: dict[str, str], what: str) -> str:
    for bare, base in bases.items():
        if name in (bare, base + bare):
            return bare
    raise SAXNotRecognizedException(f"unknown {what} {name!r}")


class Settings:
    """Its methods take bare names."""

    def __init__(self) -> None:
        self.features: dict[str, bool] = {}  # Those that were set.
        self.properties: dict[str, Any] = dict.fromkeys(_PROPERTY_BASES)
        self.properties["schema"] = Schema.named("tagsoup")
        self._schema: Schema | None = None

    def feature(self, name: str) -> bool:
        if name in self.features or name in _STANDARD_FEATURES:
            return (_STANDARD_FEATURES | self.features)[name]
        schema = self.properties["schema"]
        return bool(getattr(Schema if schema == "html" else schema, _SCHEMA_FEATURES[name]))

    def set_feature(self, name: str, state: bool) -> None:
        if state and name in _ALWAYS_OFF:
            raise SAXNotSupportedException(f"{name} cannot be turned on: chowder reads no DTD")
        self.features[name] = state
        self._schema = None

    def set_property(self, name: str, value: Any) -> None:
        if name == "schema" and value != "html":
            try:
                value = resolve_schema(value)
            except (TypeError, ValueError) as error:
                raise SAXNotSupportedException(str(error)) from None
        elif name in ("scanner", "auto-detector") and not (value is None or callable(value)):
            raise SAXNotSupportedException(f"{name} must be a class or a function, or None")
        self.properties[name] = value
        self._schema = None

    def schema(self) -> Schema | None:
        """The schema with the features and the scanner applied, or None for the browser's rules."""
        if self._schema is not None:
            return self._schema
        schema = self.properties["schema"]
        base = Schema if schema == "html" else schema
        wanted: dict[str, Any] = {
            field: self.feature(name) for name, field in _SCHEMA_FEATURES.items()
        }
        wanted["scanner"] = self.properties["scanner"] or base.scanner
        changes = {field: value for field, value in wanted.items() if value != getattr(base, field)}
        if schema == "html":
            if changes:
                names = ", ".join(changes).replace("_", "-")
                raise SAXNotSupportedException(f'{names} has no meaning with the schema "html"')
            return None
        try:
            applied: Schema = schema.replace(**changes) if changes else schema
        except ValueError as error:
            raise SAXNotSupportedException(str(error)) from None
        self._schema = applied
        return applied
