"""One row per story, with what the strongest cheap rival, a word model, makes of it."""

from mmarp.baselines.words import word_readings


def model(dbt, session):
    samples = dbt.ref("mmarp", "int_word_samples")
    return word_readings(samples.to_arrow_table())
