create table cb_schema (module_name varchar(100) not null primary key, format_version int not null);
