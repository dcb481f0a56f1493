-- One row per baseline and split: the pairs of method_pairs that have mmarp first.
select * exclude (method) rename (rival as baseline) from {{ ref('method_pairs') }}
where method = 'mmarp'
