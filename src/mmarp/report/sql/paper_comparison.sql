select * replace (model_name(our_model) as our_model) from paper_comparison
where
    (paper_system is not null or experiment = 'paper')
    and asset_class in (select asset_class from asset_days where experiment = 'paper')
order by asset_class desc, method != 'mmarp', paper_table, our_status desc, experiment, method
