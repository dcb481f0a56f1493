select distinct method
from metrics
where method != 'zero'
order by method != 'mmarp', method
