-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_node (
  node_id varchar(36) not null primary key,
  cluster_name varchar2(200 char) not null,
  node_name varchar2(200 char) not null,
  address varchar(100),
  port int not null,
  certificate varchar(2000) not null,
  started_at number(19) not null,
  heartbeat_at number(19) not null,
  lease_millis number(19) not null,
  dead int not null
);
insert into cb_schema (module_name, format_version) values ('cluster-boost-ignite', 1);
alter table cb_node add notes varchar(2000);
alter table cb_node add signature varchar(200);
insert into cb_schema (module_name, format_version) values ('cluster-boost-ignite/2', 2);
