-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_leader (election varchar2(200 char) not null primary key, term number(19) not null, holder varchar2(200 char), expires_at number(19) not null, revision number(19) not null, paused_until number(19) not null);
create table cb_leader_node (election varchar2(200 char) not null, node_id varchar2(200 char) not null, expires_at number(19) not null, primary key (election, node_id));
create table cb_leader_task (election varchar2(200 char) not null, task varchar2(200 char) not null, version number(19) not null, state clob not null, primary key (election, task));
insert into cb_schema (module_name, format_version) values ('leader-scheduler', 1);
