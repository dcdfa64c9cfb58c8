-- Run io/clusterboost/jdbc/schema-postgresql.sql first.
create table cb_inbox (
  inbox_name varchar(200) not null primary key,
  turn_holder varchar(36),
  turn_until bigint not null
);
create table cb_inbox_file (
  file_id varchar(200) not null primary key,
  inbox_name varchar(200) not null,
  arrival_no bigint not null,
  file_name text not null,
  lower_name text not null,
  file_size bigint not null,
  digest varchar(64) not null,
  state varchar(20) not null,
  is_open int not null,
  job_instance_id bigint,
  job_execution_id bigint,
  arrived_at bigint not null,
  ended_at bigint,
  note text,
  revision bigint not null,
  pulse bigint not null
);
create index cb_inbox_file_order on cb_inbox_file (inbox_name, arrival_no);
create index cb_inbox_file_open on cb_inbox_file (inbox_name, is_open, arrival_no);
create index cb_inbox_file_digest on cb_inbox_file (inbox_name, digest);
insert into cb_schema (module_name, format_version) values ('batch-inbox', 1);
