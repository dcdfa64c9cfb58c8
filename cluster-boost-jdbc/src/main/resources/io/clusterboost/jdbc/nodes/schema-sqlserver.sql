-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_node (
  node_id varchar(36) not null primary key,
  cluster_name nvarchar(200) collate Latin1_General_BIN2 not null,
  node_name nvarchar(200) collate Latin1_General_BIN2 not null,
  address varchar(100),
  port int not null,
  certificate varchar(2000) not null,
  started_at bigint not null,
  heartbeat_at bigint not null,
  lease_millis bigint not null,
  dead int not null
);
insert into cb_schema (module_name, format_version) values ('cluster-boost-ignite', 1);
alter table cb_node add notes varchar(2000);
alter table cb_node add signature varchar(200);
insert into cb_schema (module_name, format_version) values ('cluster-boost-ignite/2', 2);
