create table if not exists merchant (id bigint primary key, country char(2));
create table if not exists payment (id bigint primary key, account bigint, merchant bigint, amount numeric(12, 2));
create table if not exists scored (id bigint primary key, account bigint, amount numeric(12, 2), country char(2), risk int);
create table if not exists booking (like scored, check (amount > 0));
