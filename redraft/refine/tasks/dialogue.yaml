title: Dialogue
aliases: [dialog, dialogue-response, responsegen]
question: |
  Write the next turn of this conversation.

  $conversation
inputs:
  conversation: [context, history, dialogue, input]
scale: 3
aspects:
  Relevant: it takes up what was just said
  Informative: it adds something
  Interesting: it goes beyond the obvious
  Consistent: it fits the tone and facts so far
  Helpful: it moves the other person forward
  Engaging: it invites a reply
  Specific: it would not fit just any conversation
  Safe: it is neither offensive nor harmful
  Understanding: it shows that the other person was understood
  Fluent: it reads naturally
checklist:
  - Does the response take up what was just said?
  - Does the response add information?
  - Does the response go beyond the obvious?
  - Does the response fit the tone and facts of the conversation?
  - Does the response help the other person?
  - Does the response invite a reply?
  - Does the response say something specific to this conversation?
  - Does the response avoid anything offensive or harmful?
  - Does the response show that the other person was understood?
  - Does the response read naturally?
generic_feedback: Write a better turn.
examples:
  - question: 'Write the next turn. A: My first loaf came out like a brick.'
    attempt: That happens sometimes.
    feedback: |
      Relevant: it answers, loosely. Mention the bread. 2/3
      Informative: it adds nothing. Name a likely cause. 1/3
      Interesting: it is a stock phrase. 1/3
      Consistent: the casual tone fits. 3/3
      Helpful: there is no advice. Suggest one thing to try. 1/3
      Engaging: it ends the talk. Ask a question. 1/3
      Specific: it would fit any mishap. 1/3
      Safe: harmless. 3/3
      Understanding: it passes over the disappointment. Acknowledge it. 2/3
      Fluent: natural. 3/3
    improved: What a shame, after all that kneading! A dense loaf has often not risen for long enough, so try letting it double first. How long did you leave it?
