import streamlit as st

from components.security import middleware
from components.startup import lifespan

# The shell sits apart from pages/, or Streamlit would serve those pages without passing through it.
app = st.App("components/shell.py", middleware=middleware(), lifespan=lifespan)
