title: A document
aspects:
  Purpose: the reader learns early what is proposed, and why it matters to them
  Support: claims rest on facts that the text gives
  Structure: each part follows from the one before, and nothing needed is missing
  Wording: sentences are plain and specific, with no padding
generic_feedback: Make the document better.
examples:
  - question: Write a notice asking tenants to clear the bicycle shed.
    attempt: It has come to our attention that the shed is not ideal. The roof will be replaced on 4 May. Action would be appreciated.
    feedback: |
      Purpose: the request never appears. Open with it. 1/5
      Support: the roof work and its date are given. 5/5
      Structure: the reason comes before the request. Swap them. 3/5
      Wording: "It has come to our attention" and "not ideal" say nothing. Cut both. 2/5
    improved: Please take your bicycle out of the shed before 4 May, when its roof will be replaced.
