"""The lexical voter (Liu and Hwa, eq. 1)."""

from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import norm

from idiom_fusion.arrays import Flags
from idiom_fusion.terms import context_of, count_terms, term, terms, vocabulary_of
from idiom_fusion.usage import Usage
from idiom_fusion.voters.voter import Voter


class LexicalVoter(Voter):
    """Compares contexts as bags of words, without stop words.

    Args:
        neighbours: Keep the word or mark on each side of the idiom, even a stop word.

    Attributes:
        vocabulary_: Each term's column. One more column holds the length of all unknown terms,
            which match nothing but still count in eq. 1's denominator.
    """

    def __init__(self, *, neighbours: bool = True) -> None:
        self.neighbours = neighbours

    def _learn(self, usages: list[Usage], figurative: Flags) -> None:
        self.vocabulary_ = vocabulary_of(map(self._bag, usages))

    def _represent(self, usages: list[Usage]) -> csr_array:
        bags = [self._bag(usage) for usage in usages]
        unknown = [[each for each in bag if each not in self.vocabulary_] for bag in bags]
        rest = norm(count_terms(unknown, vocabulary_of(unknown)), axis=1)
        return hstack([count_terms(bags, self.vocabulary_), csr_array(rest[:, None])], "csr")

    def _bag(self, usage: Usage) -> list[str]:
        context = context_of(usage)
        bag = terms(context.content)
        if self.neighbours:
            # A side is part of the term: "break the ice between" is a cue, "between" alone is not.
            bag += [f"{term(context.before)} _"] if context.before else []
            bag += [f"_ {term(context.after)}"] if context.after else []
        return bag
