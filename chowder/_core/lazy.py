"""Public names that are imported on first use, so that a run loads only the stages it needs."""

import sys

_NOT_BUILT = (
    "This is chowder's source, without its compiled modules. A checkout hides an installed copy: "
    "run Python from another folder, or build it in place with: pip install -e ."
)


def export_lazily(package: str, modules: dict[str, str]) -> None:
    """`modules` maps each submodule, or module named in full, to its public names in one string.

    Type checkers read the same names from the `__init__.pyi` beside the caller.
    """
    homes = {name: module for module, names in modules.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = homes[name] if homes[name].startswith("chowder.") else f"{package}.{homes[name]}"
        try:
            __import__(home)
        except ModuleNotFoundError as error:
            if (error.name or "").startswith("chowder."):
                error.add_note(_NOT_BUILT)
            raise
        module = sys.modules[home]
        namespace[name] = module if homes[name] == name else getattr(module, name)
        return namespace[name]

    namespace["__all__"] = sorted(homes)
    namespace["__getattr__"] = load
    namespace["__dir__"] = lambda: sorted(homes)
