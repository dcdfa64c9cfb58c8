insert into sample_data
select x,
       'Record ' || x,
       x * 10.25,
       case mod(x, 5) when 0 then 'INACTIVE' else 'ACTIVE' end,
       dateadd(day, x, timestamp '2027-01-01 09:00:00')
from system_range(1, 50);
