"""`backtest --study` on each clone, and the mean Popt of each learner over them."""

from collections import defaultdict

import numpy as np

from benchmarks.corpus import corpus_parser, print_table, repositories
from quality_gate import api
from quality_gate.scoring.learners import LEARNERS


def main():
    parser = corpus_parser(__doc__)
    parser.add_argument("--labels", choices=("szz", "fixes"), default="szz")
    arguments = parser.parse_args()
    results = defaultdict(list)
    for clone in repositories(arguments):
        for row in api.backtest(clone, study=True, labels=arguments.labels)["study"]:
            results[row["design"], row["subject"]].append([row[learner] for learner in LEARNERS])
    rows = [[*key, len(values), *np.mean(values, axis=0)] for key, values in results.items()]
    print_table(["Design", "Predicting", "Repositories", *LEARNERS], rows)


if __name__ == "__main__":
    main()
