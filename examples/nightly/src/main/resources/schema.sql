create table if not exists currency (code varchar(3) primary key, euros numeric(10, 4) not null);
create table if not exists account (id int primary key, currency varchar(3) not null, balance numeric(12, 2) not null);
create table if not exists fee (
  business_date date, account int, amount numeric(16, 6) not null, primary key (business_date, account));
create table if not exists rate (
  business_date date, currency varchar(3), euros numeric(10, 4) not null, primary key (business_date, currency));
create table if not exists statement (
  business_date date, account int, euros numeric(12, 2) not null, primary key (business_date, account));

insert into currency
select * from (values ('EUR', 1.0), ('GBP', 1.15), ('USD', 0.9)) sample
where not exists (select 1 from currency);

insert into account
with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 300)
select n, case mod(n, 3) when 0 then 'EUR' when 1 then 'GBP' else 'USD' end, n * 100 from numbers
where not exists (select 1 from account);
