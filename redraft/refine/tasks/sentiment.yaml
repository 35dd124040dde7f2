title: Sentiment reversal
aliases: [sentiment-reversal, yelp]
question: |
  Rewrite this review so that its sentiment is "$sentiment". Keep its subject and its details.

  $review
inputs:
  review: [review, input, text]
  sentiment: [target_sentiment, sentiment_target, target]
aspects:
  Sentiment: say which sentiment the rewrite really has, and which words keep it from the one asked for
checklist:
  - Does the response have the sentiment asked for, at the strength asked for?
  - Does the response avoid every remark that points the other way?
  - Does the response keep the subject and details of the review?
generic_feedback: The sentiment is not right yet. Try again.
examples:
  - question: Rewrite as "Very positive". The ferry was late and the tea was cold.
    attempt: The ferry was nearly on time and the tea was fine.
    feedback: |
      Sentiment: this is neutral. "Nearly" admits a delay and "fine" is faint praise. Replace both with delight. 2/5
    improved: The ferry left on the dot, and the piping hot tea was a joy!
