from mmarp.baselines.words import word_readings


def model(dbt, session):
    samples = dbt.ref("int_word_samples")
    return word_readings(samples.to_arrow_table())
