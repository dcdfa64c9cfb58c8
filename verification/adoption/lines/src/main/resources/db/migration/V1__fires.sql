create table fire (kind varchar(10), due bigint, node varchar(200));

-- The application's own user may create nothing, so only Flyway can have made its tables.
alter default privileges grant select, insert, update, delete on tables to public;
grant all on fire to public;
