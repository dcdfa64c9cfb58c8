-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_inbox (
  inbox_name varchar2(200 char) not null primary key,
  turn_holder varchar(36),
  turn_until number(19) not null
);
create table cb_inbox_file (
  file_id varchar2(200 char) not null primary key,
  inbox_name varchar2(200 char) not null,
  arrival_no number(19) not null,
  file_name clob not null,
  lower_name clob not null,
  file_size number(19) not null,
  digest varchar(64) not null,
  state varchar(20) not null,
  is_open int not null,
  job_instance_id number(19),
  job_execution_id number(19),
  arrived_at number(19) not null,
  ended_at number(19),
  note clob,
  revision number(19) not null,
  pulse number(19) not null
);
create index cb_inbox_file_order on cb_inbox_file (inbox_name, arrival_no);
create index cb_inbox_file_open on cb_inbox_file (inbox_name, is_open, arrival_no);
create index cb_inbox_file_digest on cb_inbox_file (inbox_name, digest);
insert into cb_schema (module_name, format_version) values ('batch-inbox', 1);
