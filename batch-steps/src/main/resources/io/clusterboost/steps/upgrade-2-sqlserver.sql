alter table cb_step_run add plan_facts nvarchar(max);
insert into cb_schema (module_name, format_version) values ('batch-steps/2', 2);
