-- Run io/clusterboost/jdbc/schema-postgresql.sql first.
create table cb_leader (election varchar(200) not null primary key, term bigint not null, holder varchar(200), expires_at bigint not null, revision bigint not null, paused_until bigint not null);
create table cb_leader_node (election varchar(200) not null, node_id varchar(200) not null, expires_at bigint not null, primary key (election, node_id));
create table cb_leader_task (election varchar(200) not null, task varchar(200) not null, version bigint not null, state text not null, primary key (election, task));
insert into cb_schema (module_name, format_version) values ('leader-scheduler', 1);
