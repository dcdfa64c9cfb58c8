alter table cb_step_run add plan_facts text;
alter table cb_partition add witnesses text;
alter table cb_step_run add call_revision bigint;
alter table cb_step_run add call_shares text;
alter table cb_partition add stage_nanos text;
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
