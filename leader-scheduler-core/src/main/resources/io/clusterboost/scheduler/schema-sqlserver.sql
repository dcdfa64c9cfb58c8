-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_leader (election nvarchar(200) collate Latin1_General_BIN2 not null primary key, term bigint not null, holder nvarchar(200) collate Latin1_General_BIN2, expires_at bigint not null, revision bigint not null, paused_until bigint not null);
create table cb_leader_node (election nvarchar(200) collate Latin1_General_BIN2 not null, node_id nvarchar(200) collate Latin1_General_BIN2 not null, expires_at bigint not null, primary key (election, node_id));
create table cb_leader_task (election nvarchar(200) collate Latin1_General_BIN2 not null, task nvarchar(200) collate Latin1_General_BIN2 not null, version bigint not null, state nvarchar(max) not null, primary key (election, task));
insert into cb_schema (module_name, format_version) values ('leader-scheduler', 1);
