import random

import pytest

from report.lesson.experiment.run import Settings, run_experiment
from report.lesson.thresholds import sweep_thresholds


@pytest.mark.parametrize(("notes", "held_out"), [(300, 100), (12, 9), (2, 1)])
def test_a_sweep_gives_what_the_experiment_gives_with_that_threshold(notes, held_out):
    settings = Settings(7, notes, held_out, 0.75, 0.4)
    sweeps = sweep_thresholds(run_experiment(settings), settings)
    draws = random.Random(1)
    # At a learned rate itself, "above" and "at least" differ.
    rates = [draws.choice(sweep.starts) for sweep in sweeps.values() for _ in range(8)]
    for threshold in [0, 1, *rates, *(draws.random() for _ in range(8))]:
        other = settings._replace(phrase_threshold=threshold, token_threshold=threshold)
        scores = run_experiment(other).scores
        for system, sweep in sweeps.items():
            assert sweep.at(threshold) == {metric: scores[metric][system] for metric in scores}
