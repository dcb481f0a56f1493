select
    problem,
    sum(n)::bigint as cases,
    count(*) as places,
    list(struct_pack(place, n, example) order by n desc, place)[:3] as largest
from data_problems
group by problem
order by cases desc, problem
