"""Stored states of earlier versions, rewritten as the present one."""

from typing import Any

_SETTINGS_OF_VERSION_1 = {
    "standardize", "regularization", "pca_components", "priors", "classifier", "angle", "whiten", "collapse",
    "page", "shadows", "ellipses", "regions", "feature_arrows", "held_out", "mistakes", "answer", "tool",
}  # fmt: skip


def from_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """Its settings stood among the other fields, and the regularization was an object."""
    settings = {key: value for key, value in state.items() if key in _SETTINGS_OF_VERSION_1}
    if isinstance(old := settings.get("regularization"), dict):
        mode, amount = old.get("mode", "auto"), old.get("amount", 0)
        settings["regularization"] = mode if mode in ("auto", "none") else f"{mode}:{amount}"
    return {key: value for key, value in state.items() if key not in settings} | {"settings": settings}
