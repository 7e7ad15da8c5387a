"""Learn three idioms from uses.csv, which is model-written. Its "feed the goat" is invented."""

from pathlib import Path

import nonliteral
from idiom_fusion import ContextualVoter, LateFusion, LexicalVoter, PerIdiom, read_usages

usages, labels = read_usages(Path(__file__).with_name("uses.csv"))
voters = [LexicalVoter(), ContextualVoter(nonliteral.load().encoder)]
model = PerIdiom(LateFusion(voters), random_state=0).fit(usages, labels)

print(model.predict(["The ferry [broke the ice] in the bay.", "The bank [dropped the ball]."]))
print(model.explain("These weekly reports only [feed the goat]."))
