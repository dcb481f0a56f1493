select * exclude (method) rename (rival as baseline) from {{ ref('method_pairs') }}
where method = 'mmarp'
