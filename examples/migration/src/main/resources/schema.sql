create table subscription (id bigint primary key, currency varchar(3), price decimal(10, 2));
create table renewal (subscription_id bigint primary key, due date, amount decimal(12, 2));
create table complaint (subscription_id bigint, reason varchar(100));
create table shedlock (name varchar(64) primary key, lock_until timestamp, locked_at timestamp, locked_by varchar(255));

insert into subscription
select x, case when mod(x, 100) = 0 then 'XXX' when mod(x, 2) = 0 then 'USD' else 'EUR' end, mod(x, 30) + 0.99
from system_range(1, 500);
