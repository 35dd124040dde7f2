title: Foundation grant
description: A request to a charitable foundation for a programme or a project.
source: Themes common to foundations' scoring rubrics, from second-hand guides. It follows no one funder.
as_of: "2026"
notice: The call overrides this checklist. Set the length limit to the funder's own; portals usually count characters, with spaces.
criteria:
  - id: fit
    question: Does it say which of the funder's own priorities the project serves?
    severity: critical
    fix: Add a sentence that names the funder's priority and says how the project serves it.
    scope: somewhere
  - id: need
    question: Does it show the need with a figure about the people to be served?
    severity: critical
    fix: Add a figure that shows the need among the people to be served, with its source.
    scope: somewhere
  - id: activities
    question: Does it say what will be done, for how many people, and when?
    fix: State the activities, how many people they will reach, and when.
    scope: somewhere
  - id: outcomes
    question: Does it set a numerical target for a change in people's lives, rather than only counting activities?
    severity: critical
    fix: Add a numerical target for what will change for the people served.
    scope: somewhere
  - id: evaluation
    question: Does it say how the results will be measured?
    fix: Add how the results will be measured, by whom and how often.
    scope: somewhere
  - id: capacity
    question: Does it give a past result that shows the organisation can deliver this?
    fix: Add a past result that shows the organisation can deliver this.
    scope: somewhere
  - id: budget
    question: Does it state the amount requested and what it will pay for?
    severity: critical
    fix: State the amount requested and what it will pay for.
    scope: somewhere
  - id: sustainability
    question: Does it name a source of money for the work after the grant ends?
    fix: Add where the money will come from after the grant ends.
    scope: somewhere
  - id: length
    question: Is it within the funder's length limit?
    severity: critical
    rule: {max_characters: 10500}
