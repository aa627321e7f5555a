"""The frames of the animations that can be saved as a GIF."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ldaviz.core.geometry.planes import wrapped
from ldaviz.model.changes import motion
from ldaviz.model.derive.axes import offered_planes
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.state import Plane
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

TITLES = {
    "turn": mark("Turn the cloud"),
    "sweep": mark("Sweep"),
    "whiten": mark("Whiten"),
    "collapse": mark("Collapse"),
    "rotate": mark("Rotate between PCA and LDA"),
}
FRAMES = 90
FRAME_MS = 60
_PAUSE = 0.12  # the share of the time that is spent at each end of a move


def offered(snapshot: Snapshot) -> list[str]:
    if snapshot.projection.is_line:
        return ["collapse"]
    if snapshot.wall is not None:
        return ["turn", "collapse", "sweep"]
    can_rotate = len(snapshot.dataset.features) > 2 and snapshot.analysis.has_separation
    return [name for name in TITLES if name != "turn" and (name != "rotate" or can_rotate)]


def loop(snapshot: Snapshot, name: str | None = None) -> Callable[[float], Snapshot]:
    """The frame at each time from 0 to 1. A turn and a sweep go round; the others go there and back."""
    if (name := name or offered(snapshot)[0]) not in offered(snapshot):
        names = ", ".join(offered(snapshot))
        raise DataError(
            tr("There is no animation “{name}” of this data. Choose from: {names}.", name=name, names=names)
        )
    if name == "turn":
        return lambda time: derive(motion.orbited(snapshot.state, 360 * time, 0), snapshot)
    return partial(_swept, snapshot) if name == "sweep" else partial(_there_and_back, *_ends(snapshot, name))


def _swept(snapshot: Snapshot, time: float) -> Snapshot:
    drawn = wrapped(snapshot.direction.angle + 360 * time)
    return derive(replace(snapshot.state, angle=snapshot.plain_angle(drawn)), snapshot)


def _ends(snapshot: Snapshot, name: str) -> tuple[Snapshot, Snapshot]:
    state = snapshot.state
    if name == "rotate":
        start = derive(replace(state, plane=Plane("pca")), snapshot)
        plane = Plane(offered_planes(snapshot.analysis)[0])
        last = replace(state, plane=plane, orientation=start.orientation)
    elif name == "whiten":
        start, last = derive(replace(state, whiten=0.0), snapshot), replace(state, whiten=1.0)
    else:
        start, last = derive(replace(state, collapse=0.0), snapshot), replace(state, collapse=1.0)
    return start, derive(last, start)


def _there_and_back(start: Snapshot, end: Snapshot, time: float) -> Snapshot:
    t = (1 - abs(2 * time - 1) - _PAUSE) / (1 - 2 * _PAUSE)
    return start if t <= 0 else end if t >= 1 else motion.blend(start, end, motion.eased(t))
