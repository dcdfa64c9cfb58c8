alter table cb_node add notes varchar(2000);
alter table cb_node add signature varchar(200);
insert into cb_schema (module_name, format_version) values ('cluster-boost-ignite/2', 2);
