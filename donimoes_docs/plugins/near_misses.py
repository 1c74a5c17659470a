"""Find a plug-in's misspelt hooks, which would otherwise be passed over in silence."""

from collections.abc import Iterator

from donimoes_docs.diagnostics import nearest
from donimoes_docs.plugins.source import class_of, is_mentioned, place_of, written_names


def near_misses(plugin: object, hooks: frozenset[str]) -> Iterator[str]:
    """A phrase for each of its names that is nearly a hook that it lacks, and that nothing uses."""
    names = [name for name in written_names(plugin) if not name.startswith("_")]
    lacking = {hook.lower(): hook for hook in hooks.difference(names)}
    for name in names:
        if name in hooks or not (guess := nearest(name, lacking, 0.8)):
            continue
        hook, is_method = lacking[guess], callable(getattr(class_of(plugin), name, None))
        if is_method == _is_method(hook) and not is_mentioned(plugin, name):
            yield f"`{name}`{place_of(plugin, name)}, which is never used: did you mean `{hook}`?"


def _is_method(hook: str) -> bool:
    return hook.islower() and hook != "players"
