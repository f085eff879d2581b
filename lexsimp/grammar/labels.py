"""What the parser says about each word. lexicons/README.md describes the labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

TAGS = "Nms Nfs Nmp Nfp Ams Afs Amp Afp Tms Tfs Tmp Tfp Vs Vp I G P D E R B C S Q X".split()
RELATIONS = """root nsubj obj arg obl ccomp xcomp advcl advmod nmod amod nummod det case mark
cc conj aux cop expl appos flat parataxis relcl relcl2 acl acl2 dep""".split()
ROOT = -1


@dataclass(frozen=True)
class Analysis:
    tag: str
    head: int  # a word's position, or ROOT
    relation: str
    chances: Sequence[float] = ()  # of each word being the head; its own place stands for ROOT


Parse = Callable[[str], Sequence[Analysis]]
