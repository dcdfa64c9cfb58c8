alter table cb_step_run add plan_facts nvarchar(max);
alter table cb_partition add witnesses nvarchar(max);
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares nvarchar(max);
alter table cb_partition add stage_nanos nvarchar(max);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
