-- Run io/clusterboost/jdbc/schema-sqlserver.sql first.
create table cb_step_run (
  run_id varchar(36) not null primary key,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  step_name nvarchar(200) collate Latin1_General_BIN2 not null,
  epoch bigint not null,
  revision bigint not null,
  session_id bigint not null,
  plan_size bigint,
  plan_settings nvarchar(max),
  limits nvarchar(max)
);
create table cb_partition (
  run_id varchar(36) not null,
  partition_no int not null,
  parent_no int not null,
  state varchar(10) not null,
  epoch bigint not null,
  token bigint not null,
  revision bigint not null,
  session_id bigint not null,
  owner_crew varchar(36),
  owner_worker int not null,
  owner_node nvarchar(200) collate Latin1_General_BIN2,
  deaths int not null,
  suspect_until bigint not null,
  range_after nvarchar(max),
  range_through nvarchar(max),
  read_count bigint not null,
  write_count bigint not null,
  commit_count bigint not null,
  progress bigint not null,
  read_nanos bigint not null,
  process_nanos bigint not null,
  write_nanos bigint not null,
  commit_nanos bigint not null,
  read_rejects bigint not null,
  process_rejects bigint not null,
  write_rejects bigint not null,
  totals nvarchar(max),
  node_counts nvarchar(max),
  page_log nvarchar(max),
  stream_state nvarchar(max),
  next_chunk_rows bigint not null,
  primary key (run_id, partition_no)
);
create table cb_reject (
  run_id varchar(36) not null,
  partition_no int not null,
  reject_no bigint not null,
  member_no int not null,
  stage varchar(10) not null,
  place nvarchar(max) not null,
  reason nvarchar(max),
  row_data nvarchar(max),
  rejected_at bigint not null,
  primary key (run_id, partition_no, reject_no, member_no)
);
create index cb_reject_age on cb_reject (rejected_at);
create table cb_piece (
  run_id varchar(36) not null,
  partition_no int not null,
  first_row bigint not null,
  piece_no int not null,
  content varbinary(max) not null,
  primary key (run_id, partition_no, first_row, piece_no)
);
insert into cb_schema (module_name, format_version) values ('batch-steps', 1);
create table cb_replacement (
  table_id varchar(32) not null,
  part_id varchar(32) not null,
  began bigint not null,
  filter_id varchar(32),
  filter_values varbinary(max),
  primary key (table_id, part_id)
);
create table cb_mark (
  mark_id varchar(32) not null primary key,
  job_name nvarchar(200) collate Latin1_General_BIN2 not null,
  step_name nvarchar(200) collate Latin1_General_BIN2 not null,
  source_name nvarchar(max) not null,
  revision bigint not null,
  marked_at bigint,
  waiting nvarchar(max)
);
create table cb_mark_run (
  mark_id varchar(32) not null,
  run_id varchar(36) not null,
  horizon bigint,
  completed int not null,
  repaired bigint,
  primary key (mark_id, run_id)
);
alter table cb_step_run add plan_facts nvarchar(max);
alter table cb_partition add witnesses nvarchar(max);
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares nvarchar(max);
alter table cb_partition add stage_nanos nvarchar(max);
alter table cb_reject add row_values nvarchar(max);
create table cb_event (
  run_id varchar(36) not null,
  event_no bigint not null,
  event_key varchar(36) not null,
  content varbinary(max) not null,
  primary key (run_id, event_no)
);
create table cb_event_order (
  run_id varchar(36) not null primary key,
  last_no bigint not null
);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
