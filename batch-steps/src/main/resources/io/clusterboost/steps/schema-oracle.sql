-- Run io/clusterboost/jdbc/schema-oracle.sql first.
create table cb_step_run (
  run_id varchar(36) not null primary key,
  job_name varchar2(200 char) not null,
  step_name varchar2(200 char) not null,
  epoch number(19) not null,
  revision number(19) not null,
  session_id number(19) not null,
  plan_size number(19),
  plan_settings clob,
  limits clob
);
create table cb_partition (
  run_id varchar(36) not null,
  partition_no int not null,
  parent_no int not null,
  state varchar(10) not null,
  epoch number(19) not null,
  token number(19) not null,
  revision number(19) not null,
  session_id number(19) not null,
  owner_crew varchar(36),
  owner_worker int not null,
  owner_node varchar2(200 char),
  deaths int not null,
  suspect_until number(19) not null,
  range_after clob,
  range_through clob,
  read_count number(19) not null,
  write_count number(19) not null,
  commit_count number(19) not null,
  progress number(19) not null,
  read_nanos number(19) not null,
  process_nanos number(19) not null,
  write_nanos number(19) not null,
  commit_nanos number(19) not null,
  read_rejects number(19) not null,
  process_rejects number(19) not null,
  write_rejects number(19) not null,
  totals clob,
  node_counts clob,
  page_log clob,
  stream_state clob,
  next_chunk_rows number(19) not null,
  primary key (run_id, partition_no)
);
create table cb_reject (
  run_id varchar(36) not null,
  partition_no int not null,
  reject_no number(19) not null,
  member_no int not null,
  stage varchar(10) not null,
  place clob not null,
  reason clob,
  row_data clob,
  rejected_at number(19) not null,
  primary key (run_id, partition_no, reject_no, member_no)
);
create index cb_reject_age on cb_reject (rejected_at);
create table cb_piece (
  run_id varchar(36) not null,
  partition_no int not null,
  first_row number(19) not null,
  piece_no int not null,
  content blob not null,
  primary key (run_id, partition_no, first_row, piece_no)
);
insert into cb_schema (module_name, format_version) values ('batch-steps', 1);
create table cb_replacement (
  table_id varchar(32) not null,
  part_id varchar(32) not null,
  began number(19) not null,
  filter_id varchar(32),
  filter_values blob,
  primary key (table_id, part_id)
);
create table cb_mark (
  mark_id varchar(32) not null primary key,
  job_name varchar2(200 char) not null,
  step_name varchar2(200 char) not null,
  source_name clob not null,
  revision number(19) not null,
  marked_at number(19),
  waiting clob
);
create table cb_mark_run (
  mark_id varchar(32) not null,
  run_id varchar(36) not null,
  horizon number(19),
  completed int not null,
  repaired number(19),
  primary key (mark_id, run_id)
);
alter table cb_step_run add plan_facts clob;
alter table cb_partition add witnesses clob;
alter table cb_step_run add call_revision number(19);
alter table cb_step_run add call_shares clob;
alter table cb_partition add stage_nanos clob;
alter table cb_reject add row_values clob;
create table cb_event (
  run_id varchar(36) not null,
  event_no number(19) not null,
  event_key varchar(36) not null,
  content blob not null,
  primary key (run_id, event_no)
);
create table cb_event_order (
  run_id varchar(36) not null primary key,
  last_no number(19) not null
);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
