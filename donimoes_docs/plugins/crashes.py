"""What a reader is told when a plug-in fails."""

from donimoes_docs.diagnostics import Diagnostic, Span


class PluginError(Exception):
    """An author's code has failed. The message says how."""

    def at(self, span: Span) -> Diagnostic:
        return Diagnostic("bad-plugin", str(self), span)
